PRAGMA application_id = 1399811177;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        race TEXT NOT NULL,
        player TEXT NOT NULL,
        bot BOOLEAN NOT NULL,
        house TEXT,
        revision BIGINT NOT NULL,
        removed TEXT,
        ready BOOLEAN NOT NULL,
        status TEXT NOT NULL DEFAULT 'waiting',
        started_at BIGINT,
        ends_at BIGINT,
        seq INTEGER NOT NULL DEFAULT 0,
        elapsed_ms INTEGER NOT NULL DEFAULT 0,
        score INTEGER NOT NULL DEFAULT 0,
        score_ms INTEGER NOT NULL DEFAULT 0,
        score_seq INTEGER NOT NULL DEFAULT 0,
        last_step BIGINT,
        UNIQUE (player, race)
    );
INSERT INTO "attempts" VALUES(1,'V4J4R6','gbwjrwgtbkn2xg',0,NULL,2,NULL,0,'resigned',1773144000000,1773144600000,16,5000,2,5000,16,16);
INSERT INTO "attempts" VALUES(2,'V4J4R6','2r69dfrgcgz2kb',0,NULL,4,NULL,0,'resigned',1773144005000,1773144605000,26,5000,3,5000,26,42);
INSERT INTO "attempts" VALUES(3,'TMZGBW','gbwjrwgtbkn2xg',0,NULL,3,NULL,0,'playing',1773230410000,1773232210000,2,3000,1,3000,1,44);
INSERT INTO "attempts" VALUES(4,'TMZGBW','2r69dfrgcgz2kb',0,NULL,3,NULL,0,'playing',1773230410000,1773232210000,0,0,0,0,0,NULL);
CREATE TABLE deals (
        id INTEGER PRIMARY KEY,
        rules TEXT NOT NULL,
        seed TEXT NOT NULL,
        solution TEXT NOT NULL
    );
CREATE TABLE health (checked_at BIGINT NOT NULL);
INSERT INTO "health" VALUES(0);
CREATE TABLE leagues (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        
    game TEXT NOT NULL,
    draw INTEGER NOT NULL,
    redeals INTEGER,
    undo BOOLEAN NOT NULL,
    time_limit_s INTEGER NOT NULL,
    tiebreak TEXT NOT NULL,
    blind BOOLEAN NOT NULL
,
        time_zone TEXT NOT NULL,
        public BOOLEAN NOT NULL,
        approval BOOLEAN NOT NULL,
        best_days INTEGER,
        organiser TEXT,
        invite_link TEXT,
        view_link TEXT,
        creator TEXT,
        create_key TEXT,
        created_at BIGINT NOT NULL,
        ended_at BIGINT,
        UNIQUE (creator, create_key)
    );
INSERT INTO "leagues" VALUES('tfxxmjvmf2mhcm','Friday club','klondike',3,NULL,1,600,'time',0,'Europe/Paris',0,0,NULL,'gbwjrwgtbkn2xg','742be79e078ee974603b680e8e6d3e0f','a1ae1c1cb64153b1738a119114add861','gbwjrwgtbkn2xg',NULL,1773144000000,NULL);
CREATE TABLE members (
        league TEXT NOT NULL,
        player TEXT NOT NULL,
        membership TEXT NOT NULL,
        joined_at BIGINT NOT NULL,
        PRIMARY KEY (league, player)
    );
INSERT INTO "members" VALUES('tfxxmjvmf2mhcm','gbwjrwgtbkn2xg','member',1773144000000);
INSERT INTO "members" VALUES('tfxxmjvmf2mhcm','2r69dfrgcgz2kb','member',1773144000000);
CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        bot BOOLEAN NOT NULL,
        token_hash TEXT UNIQUE,
        created_at BIGINT NOT NULL,
        barred_at BIGINT
    );
INSERT INTO "players" VALUES('gbwjrwgtbkn2xg','Ada',0,'a5957ff4445ffa8ed6c2bb4df0c73cc9f2afa6f4fa3d371727c37ee3ddc3d3d9',1773144000000,NULL);
INSERT INTO "players" VALUES('2r69dfrgcgz2kb','Zoë',0,'3885b9de87af5b909ba923f7a2f7808d3c10abf078ec07955864a5e98aa978f2',1773144000000,NULL);
CREATE TABLE races (
        code TEXT PRIMARY KEY,
        revision BIGINT NOT NULL,
        mode TEXT NOT NULL,
        state TEXT NOT NULL,
        
    game TEXT NOT NULL,
    draw INTEGER NOT NULL,
    redeals INTEGER,
    undo BOOLEAN NOT NULL,
    time_limit_s INTEGER NOT NULL,
    tiebreak TEXT NOT NULL,
    blind BOOLEAN NOT NULL
,
        seed TEXT NOT NULL,
        seed_public BOOLEAN NOT NULL,
        solution TEXT,
        grade TEXT,
        countdown_s INTEGER NOT NULL,
        listed BOOLEAN NOT NULL,
        league TEXT,
        day TEXT,
        private BOOLEAN NOT NULL,
        creator TEXT,
        create_key TEXT,
        host TEXT,
        player_count INTEGER NOT NULL,
        created_at BIGINT NOT NULL,
        starts_at BIGINT,
        closes_at BIGINT,
        due_at BIGINT,
        finished_at BIGINT,
        ended_by TEXT,
        rematch TEXT,
        UNIQUE (creator, create_key),
        UNIQUE (league, day)
    );
INSERT INTO "races" VALUES('V4J4R6',5,'open','finished','klondike',3,NULL,1,600,'time',0,'vector-win-17',0,'t4-t2 d w-f d d d d d d d r d d d d w-f d d d d r d d d d w-f d w-t2 t5-t2 t5-t6 t5-t4 t3-t5 t4-t3 t1-t3 w-t1 u t5-t1 t4-t5 t4-t2 w-t4 d d w-f d r d w-f d t1-t4 d w-t2 t7-t2 t7-f t6-f w-t5 w-f t6-t5 d d t2-t6 t6-t2 d r t2-t6 d w-t3 d d d w-t1 d r d w-f t7-f t7-f t6-f t6-f t6-f t7-f t5-f t5-f t6-f t6-f d d d r d w-f d w-t7 t2-t7 t2-t4 t7-t4 t7-t4 d w-t7 t3-t7 t3-f t5-f t5-f t6-f t6-f t6-f t6-f t4-f t4-f t4-f t7-f t4-f t6-t1 t7-t6 t1-t3 t6-t1 t1-t7 d w-t3 w-f w-f t7-f t4-f t7-f t4-f w-t2 w-f t3-f w-f w-f t7-f t4-f t2-f t3-f w-f t4-f t7-f t3-f t7-f t3-f',NULL,0,0,'tfxxmjvmf2mhcm','2026-03-10',1,NULL,NULL,NULL,2,1773144000000,1773144000000,1773183600000,NULL,1773183600000,'clock',NULL);
INSERT INTO "races" VALUES('TMZGBW',3,'live','running','forty-thieves-3',1,0,1,1800,'time',0,'vector-1',1,NULL,NULL,0,0,NULL,NULL,0,'gbwjrwgtbkn2xg',NULL,'gbwjrwgtbkn2xg',2,1773230410000,1773230410000,1773232210000,1773232210000,NULL,NULL,NULL);
CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        previous BIGINT,
        attempt BIGINT NOT NULL,
        from_seq INTEGER NOT NULL,
        moves TEXT NOT NULL,
        elapsed_ms INTEGER NOT NULL,
        score INTEGER NOT NULL
    );
INSERT INTO "steps" VALUES(1,NULL,1,0,'t4-t2',5000,0);
INSERT INTO "steps" VALUES(2,1,1,1,'d',5000,0);
INSERT INTO "steps" VALUES(3,2,1,2,'w-f',5000,1);
INSERT INTO "steps" VALUES(4,3,1,3,'d',5000,1);
INSERT INTO "steps" VALUES(5,4,1,4,'d',5000,1);
INSERT INTO "steps" VALUES(6,5,1,5,'d',5000,1);
INSERT INTO "steps" VALUES(7,6,1,6,'d',5000,1);
INSERT INTO "steps" VALUES(8,7,1,7,'d',5000,1);
INSERT INTO "steps" VALUES(9,8,1,8,'d',5000,1);
INSERT INTO "steps" VALUES(10,9,1,9,'d',5000,1);
INSERT INTO "steps" VALUES(11,10,1,10,'r',5000,1);
INSERT INTO "steps" VALUES(12,11,1,11,'d',5000,1);
INSERT INTO "steps" VALUES(13,12,1,12,'d',5000,1);
INSERT INTO "steps" VALUES(14,13,1,13,'d',5000,1);
INSERT INTO "steps" VALUES(15,14,1,14,'d',5000,1);
INSERT INTO "steps" VALUES(16,15,1,15,'w-f',5000,2);
INSERT INTO "steps" VALUES(17,NULL,2,0,'t4-t2',5000,0);
INSERT INTO "steps" VALUES(18,17,2,1,'d',5000,0);
INSERT INTO "steps" VALUES(19,18,2,2,'w-f',5000,1);
INSERT INTO "steps" VALUES(20,19,2,3,'d',5000,1);
INSERT INTO "steps" VALUES(21,20,2,4,'d',5000,1);
INSERT INTO "steps" VALUES(22,21,2,5,'d',5000,1);
INSERT INTO "steps" VALUES(23,22,2,6,'d',5000,1);
INSERT INTO "steps" VALUES(24,23,2,7,'d',5000,1);
INSERT INTO "steps" VALUES(25,24,2,8,'d',5000,1);
INSERT INTO "steps" VALUES(26,25,2,9,'d',5000,1);
INSERT INTO "steps" VALUES(27,26,2,10,'r',5000,1);
INSERT INTO "steps" VALUES(28,27,2,11,'d',5000,1);
INSERT INTO "steps" VALUES(29,28,2,12,'d',5000,1);
INSERT INTO "steps" VALUES(30,29,2,13,'d',5000,1);
INSERT INTO "steps" VALUES(31,30,2,14,'d',5000,1);
INSERT INTO "steps" VALUES(32,31,2,15,'w-f',5000,2);
INSERT INTO "steps" VALUES(33,32,2,16,'d',5000,2);
INSERT INTO "steps" VALUES(34,33,2,17,'d',5000,2);
INSERT INTO "steps" VALUES(35,34,2,18,'d',5000,2);
INSERT INTO "steps" VALUES(36,35,2,19,'d',5000,2);
INSERT INTO "steps" VALUES(37,36,2,20,'r',5000,2);
INSERT INTO "steps" VALUES(38,37,2,21,'d',5000,2);
INSERT INTO "steps" VALUES(39,38,2,22,'d',5000,2);
INSERT INTO "steps" VALUES(40,39,2,23,'d',5000,2);
INSERT INTO "steps" VALUES(41,40,2,24,'d',5000,2);
INSERT INTO "steps" VALUES(42,41,2,25,'w-f',5000,3);
INSERT INTO "steps" VALUES(43,NULL,3,0,'t5-f',3000,1);
INSERT INTO "steps" VALUES(44,43,3,1,'t1-t7',3000,1);
CREATE INDEX barred_players ON players (barred_at) WHERE barred_at IS NOT NULL;
CREATE INDEX public_leagues ON leagues (id) WHERE public;
CREATE INDEX members_by_player ON members (player);
CREATE INDEX unfinished_races ON races (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX unfinished_races_by_host ON races (host) WHERE due_at IS NOT NULL;
CREATE INDEX attempts_by_revision ON attempts (race, revision, id);
CREATE INDEX playing_attempts ON attempts (race, ends_at) WHERE status = 'playing';
CREATE INDEX ended_attempts ON attempts (race, score DESC, score_ms, score_seq, bot)
        WHERE removed IS NULL AND status <> 'waiting' AND status <> 'playing';
CREATE INDEX house_attempts ON attempts (race) WHERE house IS NOT NULL;
COMMIT;
