# e, as in "bed": half open and spread
open_jaw 360
lower_t_midlip -150
lower_t_lip_lm -130
lower_t_lip_rm -130
raise_b_midlip -390
raise_b_lip_lm -310
raise_b_lip_rm -310
stretch_l_cornerlip 45
stretch_r_cornerlip 45
raise_l_cornerlip -80
raise_r_cornerlip -80
