# f, v: the lower lip against the upper teeth
open_jaw 70
lower_t_midlip -150
lower_t_lip_lm -135
lower_t_lip_rm -135
raise_b_midlip -60
raise_b_lip_lm -40
raise_b_lip_rm -40
push_b_lip -130
push_t_lip 40
stretch_l_cornerlip 15
stretch_r_cornerlip 15
