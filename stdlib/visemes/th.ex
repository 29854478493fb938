# th: the tip of the tongue between the teeth
open_jaw 230
lower_t_midlip -120
lower_t_lip_lm -100
lower_t_lip_rm -100
raise_b_midlip -230
raise_b_lip_lm -180
raise_b_lip_rm -180
raise_tongue_tip 330
thrust_tongue_tip 175
raise_l_cornerlip -40
raise_r_cornerlip -40
