# k, g: the back of the tongue raised
open_jaw 260
lower_t_midlip -110
lower_t_lip_lm -90
lower_t_lip_rm -90
raise_b_midlip -280
raise_b_lip_lm -220
raise_b_lip_rm -220
stretch_l_cornerlip 10
stretch_r_cornerlip 10
raise_tongue 260
thrust_tongue_tip -90
raise_l_cornerlip -50
raise_r_cornerlip -50
