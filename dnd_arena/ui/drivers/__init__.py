"""What puts screens on a terminal: blessed, curses, or plain lines."""
