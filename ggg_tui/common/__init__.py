"""Small parts that every package uses: errors, names, random numbers and plain text."""
