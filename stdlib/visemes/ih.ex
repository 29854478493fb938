# i, as in "tip": nearly closed and spread
open_jaw 230
lower_t_midlip -120
lower_t_lip_lm -100
lower_t_lip_rm -100
raise_b_midlip -310
raise_b_lip_lm -260
raise_b_lip_rm -260
stretch_l_cornerlip 70
stretch_r_cornerlip 70
raise_tongue 120
raise_l_cornerlip -30
raise_r_cornerlip -30
