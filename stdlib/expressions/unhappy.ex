# Displeasure: a frown and a downturned mouth
raise_l_cornerlip -210
raise_r_cornerlip -210
stretch_l_cornerlip 10
stretch_r_cornerlip 10
depress_chin 80
push_b_lip 60
raise_l_i_eyebrow -70
raise_r_i_eyebrow -70
raise_l_m_eyebrow -50
raise_r_m_eyebrow -50
raise_l_o_eyebrow -20
raise_r_o_eyebrow -20
squeeze_l_eyebrow 55
squeeze_r_eyebrow 55
close_t_l_eyelid 110
close_t_r_eyelid 110
