# u, as in "book": small, round and forward
open_jaw 260
lower_t_midlip -50
lower_t_lip_lm -40
lower_t_lip_rm -40
raise_b_midlip -290
raise_b_lip_lm -240
raise_b_lip_rm -240
stretch_l_cornerlip -215
stretch_r_cornerlip -215
push_t_lip 290
push_b_lip 310
raise_l_cornerlip -130
raise_r_cornerlip -130
