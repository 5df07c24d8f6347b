"""What a squad gathers in a run: parts, Prototypes and Scrap, and where it spends them."""
