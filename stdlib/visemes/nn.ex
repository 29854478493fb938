# n, l: the tongue against the roof of the mouth
open_jaw 210
lower_t_midlip -100
lower_t_lip_lm -80
lower_t_lip_rm -80
raise_b_midlip -230
raise_b_lip_lm -180
raise_b_lip_rm -180
raise_tongue_tip 400
raise_l_cornerlip -40
raise_r_cornerlip -40
