# Doubt: one brow arched over narrowed eyes
raise_l_i_eyebrow 70
raise_r_i_eyebrow -110
raise_l_m_eyebrow 230
raise_r_m_eyebrow -110
raise_l_o_eyebrow 240
raise_r_o_eyebrow -60
close_t_l_eyelid 150
close_t_r_eyelid 300
close_b_l_eyelid 70
close_b_r_eyelid 180
raise_l_cornerlip 90
raise_r_cornerlip -90
stretch_l_cornerlip 55
stretch_r_cornerlip -25
