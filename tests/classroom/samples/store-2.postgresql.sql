CREATE TABLE public.nbviz_classes (
    code character varying(8) NOT NULL,
    key_hash character varying(64) NOT NULL,
    changed double precision NOT NULL,
    content text NOT NULL
);
CREATE TABLE public.nbviz_guesses (
    code character varying(8) NOT NULL,
    step character varying(9) NOT NULL,
    round integer NOT NULL,
    browser character varying(64) NOT NULL,
    guess double precision NOT NULL
);
CREATE TABLE public.nbviz_tables (
    code character varying(8) NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.nbviz_version (
    version integer NOT NULL
);
INSERT INTO public.nbviz_classes VALUES ('K7QF3MXR', 'b85fd2a5a980dd5c0415726ea54654020071749b831d17e0bc79521736c7078e', 1000000000, '{"title":"Fruit","data":"class","steps":[{"title":"Weigh it","link":"/densities?x.weight+%28g%29=120","words":"Drag it.","poll":{"prompt":"Which fruit?","choices":["apple","Citron"],"marks":[{"guess":"Citron","mistake":""}],"answer":"It is light.","round":2,"revealed":true},"name":"1","shows":["plot.1"],"look":true,"formatted":false,"notes":"","minutes":0},{"title":"A test","link":"/bayes_rule?problem=test","words":"","poll":{"prompt":"How likely?","choices":[],"marks":[{"guess":0.09174311926605505,"mistake":""},{"guess":0.9,"mistake":"Condition flipped"}],"answer":"","round":1,"revealed":false},"name":"2","shows":null,"look":false,"formatted":false,"notes":"","minutes":0},{"title":"Your turn","link":"/practice","words":"Try one.","poll":null,"name":"3","shows":null,"look":false,"formatted":false,"notes":"","minutes":0},{"title":"In words","link":"/","words":"- *One*\n- $x^2$","poll":null,"name":"4","shows":[],"look":false,"formatted":true,"notes":"Slowly.","minutes":5}],"added":4,"paced":false,"current":"2","shown":0.0,"names":[["label.fruit.lemon","Citron"],["unit.weight (g)","gram"]]}');
INSERT INTO public.nbviz_guesses VALUES ('K7QF3MXR', '1', 1, '49ff762d7abbfb1b98ec1728a73b1d1dc7412c3433228d86fa1e4acba9ccaa96', 0);
INSERT INTO public.nbviz_guesses VALUES ('K7QF3MXR', '1', 1, '97c6a6da04f8c2c34cba3f609944e8895c5e3efc904df2c718601dda840d2e98', 0);
INSERT INTO public.nbviz_guesses VALUES ('K7QF3MXR', '2', 1, '97c6a6da04f8c2c34cba3f609944e8895c5e3efc904df2c718601dda840d2e98', 0.9);
INSERT INTO public.nbviz_guesses VALUES ('K7QF3MXR', '1', 2, '49ff762d7abbfb1b98ec1728a73b1d1dc7412c3433228d86fa1e4acba9ccaa96', 1);
INSERT INTO public.nbviz_tables VALUES ('K7QF3MXR', '\x7b227469746c65223a226f7263686172642e637376222c22746172676574223a226672756974222c226e6f756e223a2273706563696d656e222c226e6f756e73223a2273706563696d656e73222c22636f6c756d6e73223a5b7b226b696e64223a226e756d62657273222c226e616d65223a2277656967687420286729222c2276616c756573223a5b3135302e352c3137302c3136302c3131302c6e756c6c2c3132355d2c22756e6974223a22222c22636f756e74735f615f776f7264223a66616c73657d2c7b226b696e64223a226c6162656c73222c226e616d65223a22636f6c6f7572222c226c6162656c73223a5b22677265656e222c22726564222c2279656c6c6f77225d2c2276616c756573223a5b312c302c312c322c322c305d7d2c7b226b696e64223a227465787473222c226e616d65223a226e6f7465222c2276616c756573223a5b22637269737020616e6420737765657420746f2074686520636f7265222c2261207377656574206f6e652066726f6d2074686520746f70222c6e756c6c2c22736f20736f75722074686174206974207374696e6773222c22736f757220616e6420746869636b20696e2074686520736b696e222c22736d616c6c20616e64207665727920736f757220696e64656564225d7d2c7b226b696e64223a226c6162656c73222c226e616d65223a226672756974222c226c6162656c73223a5b226170706c65222c226c656d6f6e225d2c2276616c756573223a5b302c302c302c312c312c315d7d5d7d');
INSERT INTO public.nbviz_version VALUES (2);
ALTER TABLE ONLY public.nbviz_classes
    ADD CONSTRAINT nbviz_classes_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.nbviz_guesses
    ADD CONSTRAINT nbviz_guesses_pkey PRIMARY KEY (code, step, round, browser);
ALTER TABLE ONLY public.nbviz_tables
    ADD CONSTRAINT nbviz_tables_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.nbviz_version
    ADD CONSTRAINT nbviz_version_pkey PRIMARY KEY (version);
