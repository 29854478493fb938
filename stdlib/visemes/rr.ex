# r: the lips a little rounded
open_jaw 160
lower_t_midlip -120
lower_t_lip_lm -100
lower_t_lip_rm -100
raise_b_midlip -190
raise_b_lip_lm -150
raise_b_lip_rm -150
stretch_l_cornerlip -110
stretch_r_cornerlip -110
push_t_lip 130
push_b_lip 140
raise_tongue_tip 180
thrust_tongue_tip -100
raise_l_cornerlip -30
raise_r_cornerlip -30
