"""Grade an answer against its gold: the same content in another form is not an error."""
