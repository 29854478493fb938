# Low spirits: a milder sadness
raise_l_i_eyebrow 170
raise_r_i_eyebrow 170
raise_l_m_eyebrow 10
raise_r_m_eyebrow 10
raise_l_o_eyebrow -70
raise_r_o_eyebrow -70
squeeze_l_eyebrow 35
squeeze_r_eyebrow 35
close_t_l_eyelid 200
close_t_r_eyelid 200
raise_l_cornerlip -160
raise_r_cornerlip -160
push_b_lip 50
