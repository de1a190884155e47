"""Ratings for registered players, moved by rated games, and the leaderboard."""

from ..service import Feature
from .rating_games import RatingObserver, erase_ratings
from .routes import routes

feature = Feature(routes=[routes], observers=[RatingObserver()], erase=erase_ratings)
