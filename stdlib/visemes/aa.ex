# a, as in "car": wide open
open_jaw 600
lower_t_midlip -150
lower_t_lip_lm -130
lower_t_lip_rm -130
raise_b_midlip -620
raise_b_lip_lm -500
raise_b_lip_rm -500
stretch_l_cornerlip -25
stretch_r_cornerlip -25
raise_l_cornerlip -170
raise_r_cornerlip -170
