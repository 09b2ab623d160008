"""The Lab's screens, and the reports that they share with the lab's commands."""
