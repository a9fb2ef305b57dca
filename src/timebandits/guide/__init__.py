"""Help with playing, shared by the browser and the terminal. It sees a View and no more."""
