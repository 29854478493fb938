# n, l: the tongue against the roof of the mouth
open_jaw 250
lower_t_midlip -80
lower_t_lip_lm -70
lower_t_lip_rm -70
raise_b_midlip -300
raise_b_lip_lm -250
raise_b_lip_rm -250
raise_tongue_tip 400
raise_l_cornerlip -40
raise_r_cornerlip -40
