"""What a grid's symbols could mean, the evidence for each meaning, and the choice."""
