"""A picture of a maze to a grid."""
