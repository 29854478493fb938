# p, b, m: the lips pressed together
open_jaw 40
lower_t_midlip 50
lower_t_lip_lm 50
lower_t_lip_rm 50
raise_b_midlip 50
raise_b_lip_lm 50
raise_b_lip_rm 50
stretch_l_cornerlip -10
stretch_r_cornerlip -10
