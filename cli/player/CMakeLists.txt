troupe_program(troupe-player main.cpp cli player_film player_window)
