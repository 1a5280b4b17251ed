"""A challenge is a shared link with the sender's result, to be beaten with the same dice."""
