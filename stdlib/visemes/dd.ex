# t, d: the tip of the tongue behind the upper teeth
open_jaw 190
lower_t_midlip -90
lower_t_lip_lm -80
lower_t_lip_rm -80
raise_b_midlip -250
raise_b_lip_lm -210
raise_b_lip_rm -210
stretch_l_cornerlip 15
stretch_r_cornerlip 15
raise_tongue_tip 260
raise_l_cornerlip -30
raise_r_cornerlip -30
