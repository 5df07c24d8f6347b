"""The optional rule sets, as files give them and as a battle is set up with them."""
