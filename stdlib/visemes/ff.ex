# f, v: the lower lip against the upper teeth
open_jaw 70
lower_t_midlip -130
lower_t_lip_lm -115
lower_t_lip_rm -115
raise_b_midlip -100
raise_b_lip_lm -70
raise_b_lip_rm -70
push_b_lip -130
push_t_lip 40
stretch_l_cornerlip 15
stretch_r_cornerlip 15
