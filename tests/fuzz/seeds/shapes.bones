up = y
head = Kopf
leftLowerArm = UnterarmL
rightLowerArm = UnterarmR
leftLowerLeg = WadeL
rightLowerLeg = WadeR
shape jawOpen = "Mund auf" * 0.5
shape blink = none
