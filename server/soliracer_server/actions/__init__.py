"""What can be done on a site, whether a socket, a GET route, a timer or a house bot asks."""
