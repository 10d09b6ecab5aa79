"""The product as it would be deployed on Channels, Daphne and Redis: only the delivery differs."""
