# k, g: the back of the tongue raised
open_jaw 300
lower_t_midlip -90
lower_t_lip_lm -80
lower_t_lip_rm -80
raise_b_midlip -350
raise_b_lip_lm -290
raise_b_lip_rm -290
stretch_l_cornerlip 10
stretch_r_cornerlip 10
raise_tongue 260
thrust_tongue_tip -90
raise_l_cornerlip -50
raise_r_cornerlip -50
