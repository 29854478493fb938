# e, as in "bed": half open and spread
open_jaw 400
lower_t_midlip -130
lower_t_lip_lm -110
lower_t_lip_rm -110
raise_b_midlip -470
raise_b_lip_lm -390
raise_b_lip_rm -390
stretch_l_cornerlip 45
stretch_r_cornerlip 45
raise_l_cornerlip -80
raise_r_cornerlip -80
