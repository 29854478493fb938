# a, as in "car": wide open
open_jaw 660
lower_t_midlip -130
lower_t_lip_lm -110
lower_t_lip_rm -110
raise_b_midlip -720
raise_b_lip_lm -600
raise_b_lip_rm -600
stretch_l_cornerlip -25
stretch_r_cornerlip -25
raise_l_cornerlip -210
raise_r_cornerlip -210
