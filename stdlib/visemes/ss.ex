# s, z: the lips drawn back from closed teeth
open_jaw 20
lower_t_midlip -130
lower_t_lip_lm -110
lower_t_lip_rm -110
raise_b_midlip -150
raise_b_lip_lm -130
raise_b_lip_rm -130
stretch_l_cornerlip 55
stretch_r_cornerlip 55
