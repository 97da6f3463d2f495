CREATE TABLE public.attempts ( id bigint NOT NULL, race text NOT NULL, player text NOT NULL, bot boolean NOT NULL, house text, revision bigint NOT NULL, removed text, ready boolean NOT NULL, status text DEFAULT 'waiting'::text NOT NULL, started_at bigint, ends_at bigint, seq integer DEFAULT 0 NOT NULL, elapsed_ms integer DEFAULT 0 NOT NULL, score integer DEFAULT 0 NOT NULL, score_ms integer DEFAULT 0 NOT NULL, score_seq integer DEFAULT 0 NOT NULL, last_step bigint );
CREATE SEQUENCE public.attempts_id_seq START WITH 1 INCREMENT BY 1 NO MINVALUE NO MAXVALUE CACHE 1;
ALTER SEQUENCE public.attempts_id_seq OWNED BY public.attempts.id;
CREATE TABLE public.deals ( id bigint NOT NULL, rules text NOT NULL, seed text NOT NULL, solution text NOT NULL );
CREATE SEQUENCE public.deals_id_seq START WITH 1 INCREMENT BY 1 NO MINVALUE NO MAXVALUE CACHE 1;
ALTER SEQUENCE public.deals_id_seq OWNED BY public.deals.id;
CREATE TABLE public.health ( checked_at bigint NOT NULL );
CREATE TABLE public.leagues ( id text NOT NULL, name text NOT NULL, game text NOT NULL, draw integer NOT NULL, redeals integer, undo boolean NOT NULL, time_limit_s integer NOT NULL, tiebreak text NOT NULL, blind boolean NOT NULL, time_zone text NOT NULL, public boolean NOT NULL, approval boolean NOT NULL, best_days integer, organiser text, invite_link text, view_link text, creator text, create_key text, created_at bigint NOT NULL, ended_at bigint );
CREATE TABLE public.members ( league text NOT NULL, player text NOT NULL, membership text NOT NULL, joined_at bigint NOT NULL );
CREATE TABLE public.players ( id text NOT NULL, name text NOT NULL, bot boolean NOT NULL, token_hash text, created_at bigint NOT NULL, barred_at bigint );
CREATE TABLE public.races ( code text NOT NULL, revision bigint NOT NULL, mode text NOT NULL, state text NOT NULL, game text NOT NULL, draw integer NOT NULL, redeals integer, undo boolean NOT NULL, time_limit_s integer NOT NULL, tiebreak text NOT NULL, blind boolean NOT NULL, seed text NOT NULL, seed_public boolean NOT NULL, solution text, grade text, countdown_s integer NOT NULL, listed boolean NOT NULL, league text, day text, private boolean NOT NULL, creator text, create_key text, host text, player_count integer NOT NULL, created_at bigint NOT NULL, starts_at bigint, closes_at bigint, due_at bigint, finished_at bigint, ended_by text, rematch text );
CREATE TABLE public.soliracer_schema ( version integer );
CREATE TABLE public.steps ( id bigint NOT NULL, previous bigint, attempt bigint NOT NULL, from_seq integer NOT NULL, moves text NOT NULL, elapsed_ms integer NOT NULL, score integer NOT NULL );
CREATE SEQUENCE public.steps_id_seq START WITH 1 INCREMENT BY 1 NO MINVALUE NO MAXVALUE CACHE 1;
ALTER SEQUENCE public.steps_id_seq OWNED BY public.steps.id;
ALTER TABLE ONLY public.attempts ALTER COLUMN id SET DEFAULT nextval('public.attempts_id_seq'::regclass);
ALTER TABLE ONLY public.deals ALTER COLUMN id SET DEFAULT nextval('public.deals_id_seq'::regclass);
ALTER TABLE ONLY public.steps ALTER COLUMN id SET DEFAULT nextval('public.steps_id_seq'::regclass);
INSERT INTO public.attempts VALUES
	(1, 'V4J4R6', 'gbwjrwgtbkn2xg', false, NULL, 2, NULL, false, 'resigned', 1773144000000, 1773144600000, 16, 5000, 2, 5000, 16, 16),
	(2, 'V4J4R6', '2r69dfrgcgz2kb', false, NULL, 4, NULL, false, 'resigned', 1773144005000, 1773144605000, 26, 5000, 3, 5000, 26, 42),
	(3, 'TMZGBW', 'gbwjrwgtbkn2xg', false, NULL, 3, NULL, false, 'playing', 1773230410000, 1773232210000, 2, 3000, 1, 3000, 1, 44),
	(4, 'TMZGBW', '2r69dfrgcgz2kb', false, NULL, 3, NULL, false, 'playing', 1773230410000, 1773232210000, 0, 0, 0, 0, 0, NULL);
INSERT INTO public.health VALUES
	(0);
INSERT INTO public.leagues VALUES
	('tfxxmjvmf2mhcm', 'Friday club', 'klondike', 3, NULL, true, 600, 'time', false, 'Europe/Paris', false, false, NULL, 'gbwjrwgtbkn2xg', '742be79e078ee974603b680e8e6d3e0f', 'a1ae1c1cb64153b1738a119114add861', 'gbwjrwgtbkn2xg', NULL, 1773144000000, NULL);
INSERT INTO public.members VALUES
	('tfxxmjvmf2mhcm', 'gbwjrwgtbkn2xg', 'member', 1773144000000),
	('tfxxmjvmf2mhcm', '2r69dfrgcgz2kb', 'member', 1773144000000);
INSERT INTO public.players VALUES
	('gbwjrwgtbkn2xg', 'Ada', false, 'a5957ff4445ffa8ed6c2bb4df0c73cc9f2afa6f4fa3d371727c37ee3ddc3d3d9', 1773144000000, NULL),
	('2r69dfrgcgz2kb', 'Zoë', false, '3885b9de87af5b909ba923f7a2f7808d3c10abf078ec07955864a5e98aa978f2', 1773144000000, NULL);
INSERT INTO public.races VALUES
	('V4J4R6', 5, 'open', 'finished', 'klondike', 3, NULL, true, 600, 'time', false, 'vector-win-17', false, 't4-t2 d w-f d d d d d d d r d d d d w-f d d d d r d d d d w-f d w-t2 t5-t2 t5-t6 t5-t4 t3-t5 t4-t3 t1-t3 w-t1 u t5-t1 t4-t5 t4-t2 w-t4 d d w-f d r d w-f d t1-t4 d w-t2 t7-t2 t7-f t6-f w-t5 w-f t6-t5 d d t2-t6 t6-t2 d r t2-t6 d w-t3 d d d w-t1 d r d w-f t7-f t7-f t6-f t6-f t6-f t7-f t5-f t5-f t6-f t6-f d d d r d w-f d w-t7 t2-t7 t2-t4 t7-t4 t7-t4 d w-t7 t3-t7 t3-f t5-f t5-f t6-f t6-f t6-f t6-f t4-f t4-f t4-f t7-f t4-f t6-t1 t7-t6 t1-t3 t6-t1 t1-t7 d w-t3 w-f w-f t7-f t4-f t7-f t4-f w-t2 w-f t3-f w-f w-f t7-f t4-f t2-f t3-f w-f t4-f t7-f t3-f t7-f t3-f', NULL, 0, false, 'tfxxmjvmf2mhcm', '2026-03-10', true, NULL, NULL, NULL, 2, 1773144000000, 1773144000000, 1773183600000, NULL, 1773183600000, 'clock', NULL),
	('TMZGBW', 3, 'live', 'running', 'forty-thieves-3', 1, 0, true, 1800, 'time', false, 'vector-1', true, NULL, NULL, 0, false, NULL, NULL, false, 'gbwjrwgtbkn2xg', NULL, 'gbwjrwgtbkn2xg', 2, 1773230410000, 1773230410000, 1773232210000, 1773232210000, NULL, NULL, NULL);
INSERT INTO public.soliracer_schema VALUES
	(1);
INSERT INTO public.steps VALUES
	(1, NULL, 1, 0, 't4-t2', 5000, 0),
	(2, 1, 1, 1, 'd', 5000, 0),
	(3, 2, 1, 2, 'w-f', 5000, 1),
	(4, 3, 1, 3, 'd', 5000, 1),
	(5, 4, 1, 4, 'd', 5000, 1),
	(6, 5, 1, 5, 'd', 5000, 1),
	(7, 6, 1, 6, 'd', 5000, 1),
	(8, 7, 1, 7, 'd', 5000, 1),
	(9, 8, 1, 8, 'd', 5000, 1),
	(10, 9, 1, 9, 'd', 5000, 1),
	(11, 10, 1, 10, 'r', 5000, 1),
	(12, 11, 1, 11, 'd', 5000, 1),
	(13, 12, 1, 12, 'd', 5000, 1),
	(14, 13, 1, 13, 'd', 5000, 1),
	(15, 14, 1, 14, 'd', 5000, 1),
	(16, 15, 1, 15, 'w-f', 5000, 2),
	(17, NULL, 2, 0, 't4-t2', 5000, 0),
	(18, 17, 2, 1, 'd', 5000, 0),
	(19, 18, 2, 2, 'w-f', 5000, 1),
	(20, 19, 2, 3, 'd', 5000, 1),
	(21, 20, 2, 4, 'd', 5000, 1),
	(22, 21, 2, 5, 'd', 5000, 1),
	(23, 22, 2, 6, 'd', 5000, 1),
	(24, 23, 2, 7, 'd', 5000, 1),
	(25, 24, 2, 8, 'd', 5000, 1),
	(26, 25, 2, 9, 'd', 5000, 1),
	(27, 26, 2, 10, 'r', 5000, 1),
	(28, 27, 2, 11, 'd', 5000, 1),
	(29, 28, 2, 12, 'd', 5000, 1),
	(30, 29, 2, 13, 'd', 5000, 1),
	(31, 30, 2, 14, 'd', 5000, 1),
	(32, 31, 2, 15, 'w-f', 5000, 2),
	(33, 32, 2, 16, 'd', 5000, 2),
	(34, 33, 2, 17, 'd', 5000, 2),
	(35, 34, 2, 18, 'd', 5000, 2),
	(36, 35, 2, 19, 'd', 5000, 2),
	(37, 36, 2, 20, 'r', 5000, 2),
	(38, 37, 2, 21, 'd', 5000, 2),
	(39, 38, 2, 22, 'd', 5000, 2),
	(40, 39, 2, 23, 'd', 5000, 2),
	(41, 40, 2, 24, 'd', 5000, 2),
	(42, 41, 2, 25, 'w-f', 5000, 3),
	(43, NULL, 3, 0, 't5-f', 3000, 1),
	(44, 43, 3, 1, 't1-t7', 3000, 1);
SELECT pg_catalog.setval('public.attempts_id_seq', 4, true);
SELECT pg_catalog.setval('public.deals_id_seq', 1, false);
SELECT pg_catalog.setval('public.steps_id_seq', 44, true);
ALTER TABLE ONLY public.attempts ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.attempts ADD CONSTRAINT attempts_player_race_key UNIQUE (player, race);
ALTER TABLE ONLY public.deals ADD CONSTRAINT deals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.leagues ADD CONSTRAINT leagues_creator_create_key_key UNIQUE (creator, create_key);
ALTER TABLE ONLY public.leagues ADD CONSTRAINT leagues_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.members ADD CONSTRAINT members_pkey PRIMARY KEY (league, player);
ALTER TABLE ONLY public.players ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players ADD CONSTRAINT players_token_hash_key UNIQUE (token_hash);
ALTER TABLE ONLY public.races ADD CONSTRAINT races_creator_create_key_key UNIQUE (creator, create_key);
ALTER TABLE ONLY public.races ADD CONSTRAINT races_league_day_key UNIQUE (league, day);
ALTER TABLE ONLY public.races ADD CONSTRAINT races_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.steps ADD CONSTRAINT steps_pkey PRIMARY KEY (id);
CREATE INDEX attempts_by_revision ON public.attempts USING btree (race, revision, id);
CREATE INDEX barred_players ON public.players USING btree (barred_at) WHERE (barred_at IS NOT NULL);
CREATE INDEX ended_attempts ON public.attempts USING btree (race, score DESC, score_ms, score_seq, bot) WHERE ((removed IS NULL) AND (status <> 'waiting'::text) AND (status <> 'playing'::text));
CREATE INDEX house_attempts ON public.attempts USING btree (race) WHERE (house IS NOT NULL);
CREATE INDEX members_by_player ON public.members USING btree (player);
CREATE INDEX playing_attempts ON public.attempts USING btree (race, ends_at) WHERE (status = 'playing'::text);
CREATE INDEX public_leagues ON public.leagues USING btree (id) WHERE public;
CREATE INDEX unfinished_races ON public.races USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX unfinished_races_by_host ON public.races USING btree (host) WHERE (due_at IS NOT NULL);
