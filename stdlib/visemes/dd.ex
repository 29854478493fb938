# t, d: the tip of the tongue behind the upper teeth
open_jaw 150
lower_t_midlip -110
lower_t_lip_lm -90
lower_t_lip_rm -90
raise_b_midlip -190
raise_b_lip_lm -150
raise_b_lip_rm -150
stretch_l_cornerlip 15
stretch_r_cornerlip 15
raise_tongue_tip 260
raise_l_cornerlip -30
raise_r_cornerlip -30
