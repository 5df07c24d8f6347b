"""What the operation editor does, without a screen."""
