# o, as in "top": open and rounded
open_jaw 540
lower_t_midlip -90
lower_t_lip_lm -80
lower_t_lip_rm -80
raise_b_midlip -570
raise_b_lip_lm -480
raise_b_lip_rm -480
stretch_l_cornerlip -150
stretch_r_cornerlip -150
push_t_lip 170
push_b_lip 190
raise_l_cornerlip -240
raise_r_cornerlip -240
