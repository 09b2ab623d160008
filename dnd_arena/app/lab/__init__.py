"""The Lab's screens: exact odds and heat maps."""
