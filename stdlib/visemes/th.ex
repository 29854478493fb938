# th: the tip of the tongue between the teeth
open_jaw 250
lower_t_midlip -100
lower_t_lip_lm -80
lower_t_lip_rm -80
raise_b_midlip -290
raise_b_lip_lm -240
raise_b_lip_rm -240
raise_tongue_tip 330
thrust_tongue_tip 185
raise_l_cornerlip -40
raise_r_cornerlip -40
