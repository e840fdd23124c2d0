"""The drawings, as flat shapes in full colour. They know nothing of a race, and each is made only once."""
