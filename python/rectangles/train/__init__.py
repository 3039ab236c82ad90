"""Trains a bot by reinforcement, with numpy alone: `python -m rectangles.train OUT`."""
