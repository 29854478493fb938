# u, as in "book": small, round and forward
open_jaw 210
lower_t_midlip -100
lower_t_lip_lm -80
lower_t_lip_rm -80
raise_b_midlip -210
raise_b_lip_lm -170
raise_b_lip_rm -170
stretch_l_cornerlip -215
stretch_r_cornerlip -215
push_t_lip 290
push_b_lip 310
raise_l_cornerlip -60
raise_r_cornerlip -60
