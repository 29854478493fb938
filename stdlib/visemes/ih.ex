# i, as in "tip": nearly closed and spread
open_jaw 190
lower_t_midlip -140
lower_t_lip_lm -120
lower_t_lip_rm -120
raise_b_midlip -250
raise_b_lip_lm -200
raise_b_lip_rm -200
stretch_l_cornerlip 70
stretch_r_cornerlip 70
raise_tongue 120
raise_l_cornerlip -30
raise_r_cornerlip -30
