"""What anybody may know of a player: ratings, public results and streaks."""
