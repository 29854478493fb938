# The face at rest
