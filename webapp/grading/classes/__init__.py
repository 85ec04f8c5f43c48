"""A whole class: a roster becomes a set of mazes, and what is handed in becomes grades.

roster → sets → (the students work) → files → sites → matching → hand_ins → grades → reports
"""
