# f, v: the lower lip against the upper teeth
open_jaw 70
lower_t_midlip -170
lower_t_lip_lm -150
lower_t_lip_rm -150
raise_b_midlip -20
raise_b_lip_lm -10
raise_b_lip_rm -10
push_b_lip -130
push_t_lip 40
stretch_l_cornerlip 15
stretch_r_cornerlip 15
