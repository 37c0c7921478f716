"""Links that people may have shared, and what each must show in every later release.

Add to this table, and change no entry. Between them the links use every parameter of a lesson.
"""

BILL, FLIPPER, MASS = "bill_length_mm", "flipper_length_mm", "body_mass_g"

SAMPLES = {
    f"/?x.{BILL}=39&x.{FLIPPER}=190&x.{MASS}=5000": ["body mass, Gentoo", "length alone, Adelie"],
    "/bayes_rule?problem=test&p=0.1,0.9&l1=0.8&l2=0.2": ["4/13"],  # 0.08 ÷ 0.26
    "/bayes_rule?problem=own&h=A&h=B&h=C&e=wet&l3=0.3&of=C": ["P(C | wet)", "1/5"],
    "/bayes_rule?then=other&flip=1": ["2/9", "2744/6389"],
    f"/data?view=pairs&pooled=1&use={BILL}&use=bill_depth_mm": ["71%", "bill length"],
    f"/data?view=joint&kind=hist&across={MASS}&up=bill_depth_mm": ["68%", "bill depth"],
    f"/data?view=classes&by={MASS}": ["67%"],
    "/prior?by=island&x.island=Dream&prior=uniform": ["Chinstrap", "72.95%"],  # 151 ÷ 207
    "/prior?data=football&x.weather=rainy&prior=1,3": ["yes", "71.43%"],  # 1/4 ÷ (1/4 + 1/10)
    f"/joint_table?by={MASS}&cut=4200&x.{MASS}=4250&of=Gentoo&shares=row": ["117/123", "117/149"],
    "/densities?family=kde&view=weighted&show=other&show=pooled": ["60.33%"],
    "/densities?view=window&larger=1&width=2&of=Gentoo": ["0.9327", "4.9 to 5.1 cm", "0.1854"],
    f"/contours?across={FLIPPER}&up={BILL}&x.{FLIPPER}=&present=1": ["Gentoo", "60.01%"],
    "/contours?ask=0&prior=uniform": ["Chinstrap", "99.72%"],
    f"/independence?view=copies&by={BILL}&copies=10": ["94%"],
    f"/classify?use={BILL}&as.{BILL}=kde": ["60.33%"],
    "/classify?view=pulls&use=sex&x.sex=male&of=Gentoo&against=Adelie": ["1.025"],  # 61/119 ÷ ½
    f"/classify?view=software&measure={FLIPPER}&measure={BILL}": ["0.99443", "0.99519"],
    "/sandbox?shape=xor&test.x=1.3&test.y=-0.4": ["10 of the 20", "tie", "50.00%"],
    # A at (0, 0) and (0, 1), and B at (1, 0) and (2, 1): x has a shared variance of 1/4.
    "/sandbox?points=A5k2sA5k5kB8c2sBb45k&model=shared&test.x=1": ["B, at 81.76%"],
    "/contours?data=drawing&shape=xor": ["tie", "50.00%"],
    "/smoothing?by=island&with=&alpha=1&x.island=Torgersen": ["Adelie", "96.35%"],
    "/spam?word.dear=present&word.password=absent&inbox.prior=uniform": ["5 to 6", "5/11"],
    "/spam?n.emails.normal=40&n.money.spam=10": ["1 to 2", "1/3"],
    "/spam?view=text&event=bernoulli&spam.x.text=zebra&spam.prior=1,3": ["normal, at 83.83%"],
    "/spam?data=messages&view=logs&x.text=call+now&repeats=500": ["1,000 known words", "is 0"],
    "/confusion_matrix?cell=1,2&shares=column&all=1": ["327/344"],
    f"/confusion_matrix?view=compare&use={BILL}&versus=island&smooth=1": ["70.8%", "76.0%"],
    "/confusion_matrix?view=compare&models=3&versus=sex&versus2=island": ["70.8%", "95.3%"],
    "/classify?data=tennis&use=*": ["no", "79.54%"],  # 486/611
    "/classify?data=titanic&x.Sex=Male&x.Class=3rd": ["Died", "84.66%"],
    "/estimates?theta=0.1": ["99.68%", "7/68 = 0.1029"],
    "/estimates?of=Adelie&by=island&value=Dream": ["56/151"],
    "/estimates?view=gaussian&mean=50&sd=4": ["−182.99", "48.83 mm", "3.315 mm"],
    "/estimates?view=beta&alpha=2&seen=68": ["Beta(10, 64)", "9/72", "10/74"],
    f"/contours?view=straight&x.{BILL}=44&x.{FLIPPER}=192&of=Adelie&against=Chinstrap": ["0.6685"],
    "/independence?view=why&n=10": ["2,047", "21"],
    "/independence?view=invented&rows=50&seed=3&of=Chinstrap": ["0.472 in life"],
    "/spam?view=words&floor=10": ["“now” (1.797)"],  # 10/416 ÷ 2/502
    "/digits?row=42&alpha=10": ["row 42, which is a 2", "94.60%"],  # as BernoulliNB gives
    "/digits?view=pulls&ink=1818181818181818&of=8&against=1": ["99.92%", "Between 8 and 1"],
    "/given?table=c,total,u%0Aa,3,0%0Ab,5,4&given.alpha=1&given.prior_alpha=2": ["b, at 83.33%"],
    "/given?given.x.cloudy=no&given.x.wind=": ["dry, at 93.33%"],  # 0.42 ÷ 0.45
    "/confusion_matrix?view=threshold&costs=1&cost_fp=3&cost_fn=2": ["cost 33", "0.6000"],  # 5, 9
    "/spam?smooth=1&word_alpha=2&prior_alpha=5": ["294 to 935"],  # 35 × 7/34 to 25 × 22/24
    "/bayes_rule?problem=table&by=island&value=Dream&of=Adelie": ["14/31"],  # 56 of 124
    f"/densities?range.{BILL}=40+to+55": ["Gentoo", "60.01%"],
    # A seed has no outside reference. These pin the rows that it has always drawn.
    "/confusion_matrix?method=holdout&held_out=30&seed=7": ["100/103", "18 of 21"],
    "/confusion_matrix?method=kfold&folds=5&seed=3": ["325/342", "58 of 68"],
    "/confusion_matrix?view=threshold&of=Gentoo&threshold=0": ["123 of 123", "219 false"],
    "/confusion_matrix?view=overfit&seed=1": ["6 penguins", "98%", "74%"],
    "/estimates?view=alpha&train=30&seed=1&score=accuracy": ["100% in training", "96.8% held out"],
    "/digits?view=dreams&seed=3": ["1.31", "0.32"],
}
