"""What a person is asked during a battle, and how keys and clicks become an answer."""
