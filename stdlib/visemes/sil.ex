# Silence: the mouth at rest
