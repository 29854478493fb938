# o, as in "top": open and rounded
open_jaw 480
lower_t_midlip -140
lower_t_lip_lm -120
lower_t_lip_rm -120
raise_b_midlip -470
raise_b_lip_lm -380
raise_b_lip_rm -380
stretch_l_cornerlip -150
stretch_r_cornerlip -150
push_t_lip 170
push_b_lip 190
raise_l_cornerlip -170
raise_r_cornerlip -170
