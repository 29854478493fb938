# r: the lips a little rounded
open_jaw 190
lower_t_midlip -80
lower_t_lip_lm -70
lower_t_lip_rm -70
raise_b_midlip -260
raise_b_lip_lm -220
raise_b_lip_rm -220
stretch_l_cornerlip -110
stretch_r_cornerlip -110
push_t_lip 130
push_b_lip 140
raise_tongue_tip 180
thrust_tongue_tip -100
raise_l_cornerlip -80
raise_r_cornerlip -80
