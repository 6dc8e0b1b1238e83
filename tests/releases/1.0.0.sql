BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT, 
	name TEXT, 
	balance BIGINT DEFAULT '0' NOT NULL, 
	break_until BIGINT DEFAULT '0' NOT NULL, 
	daily_day BIGINT DEFAULT '0' NOT NULL, 
	gift_day BIGINT DEFAULT '0' NOT NULL, 
	gifted BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT no_debt CHECK (balance >= 0)
);
INSERT INTO "accounts" VALUES(1,1456074443980800013,1456074443980800017,'ann',98695,0,0,20454,250);
INSERT INTO "accounts" VALUES(2,1456074443980800013,1456074443980800018,'bob',99750,0,0,0,0);
INSERT INTO "accounts" VALUES(3,1456074443980800013,1456074443980800019,'cy',100900,0,0,0,0);
INSERT INTO "accounts" VALUES(4,1456074443980800013,12345,NULL,777,0,0,0,0);
INSERT INTO "accounts" VALUES(5,1456074443980800013,NULL,NULL,0,0,0,0,0);
CREATE TABLE actors (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT, 
	name TEXT
);
INSERT INTO "actors" VALUES(1,1456074443980800013,1456074443980800022,'mod');
INSERT INTO "actors" VALUES(2,1456074443980800013,1456074443980800017,'ann');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE entries (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	book TEXT NOT NULL, 
	amount BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	table_id BIGINT, 
	actor_id BIGINT, 
	note TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "entries" VALUES(1,1456074443980800013,1,'wallet',100000,'start',1767225602,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(2,1456074443980800013,1,'house',-100000,'start',1767225602,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(3,1456074443980800013,1,'wallet',-100,'bet',1767225602,1456074452788838400,NULL,NULL);
INSERT INTO "entries" VALUES(4,1456074443980800013,1,'escrow',100,'bet',1767225602,1456074452788838400,NULL,NULL);
INSERT INTO "entries" VALUES(5,1456074443980800013,2,'wallet',100000,'start',1767225602,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(6,1456074443980800013,2,'house',-100000,'start',1767225602,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(7,1456074443980800013,2,'wallet',-100,'bet',1767225602,1456074452788838400,NULL,NULL);
INSERT INTO "entries" VALUES(8,1456074443980800013,2,'escrow',100,'bet',1767225602,1456074452788838400,NULL,NULL);
INSERT INTO "entries" VALUES(9,1456074443980800013,1,'wallet',250,'settlement',1767225652,1456074452788838400,NULL,NULL);
INSERT INTO "entries" VALUES(10,1456074443980800013,1,'escrow',-100,'settlement',1767225652,1456074452788838400,NULL,NULL);
INSERT INTO "entries" VALUES(11,1456074443980800013,1,'house',-150,'settlement',1767225652,1456074452788838400,NULL,NULL);
INSERT INTO "entries" VALUES(12,1456074443980800013,2,'escrow',-100,'settlement',1767225652,1456074452788838400,NULL,NULL);
INSERT INTO "entries" VALUES(13,1456074443980800013,2,'house',100,'settlement',1767225652,1456074452788838400,NULL,NULL);
INSERT INTO "entries" VALUES(14,1456074443980800013,1,'wallet',-5,'tip',1767225702,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(15,1456074443980800013,1,'house',5,'tip',1767225702,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(16,1456074443980800013,1,'wallet',-145,'season',1767225703,NULL,1,NULL);
INSERT INTO "entries" VALUES(17,1456074443980800013,2,'wallet',100,'season',1767225703,NULL,1,NULL);
INSERT INTO "entries" VALUES(18,1456074443980800013,1,'house',145,'season',1767225703,NULL,1,NULL);
INSERT INTO "entries" VALUES(19,1456074443980800013,2,'house',-100,'season',1767225703,NULL,1,NULL);
INSERT INTO "entries" VALUES(20,1456074443980800013,1,'wallet',-100,'bet',1767225703,1456074878091264000,NULL,NULL);
INSERT INTO "entries" VALUES(21,1456074443980800013,1,'escrow',100,'bet',1767225703,1456074878091264000,NULL,NULL);
INSERT INTO "entries" VALUES(22,1456074443980800013,2,'wallet',-100,'bet',1767225703,1456074878091264000,NULL,NULL);
INSERT INTO "entries" VALUES(23,1456074443980800013,2,'escrow',100,'bet',1767225703,1456074878091264000,NULL,NULL);
INSERT INTO "entries" VALUES(24,1456074443980800013,1,'escrow',-100,'settlement',1767225783,1456074878091264000,NULL,NULL);
INSERT INTO "entries" VALUES(25,1456074443980800013,1,'house',100,'settlement',1767225783,1456074878091264000,NULL,NULL);
INSERT INTO "entries" VALUES(26,1456074443980800013,2,'wallet',200,'settlement',1767225783,1456074878091264000,NULL,NULL);
INSERT INTO "entries" VALUES(27,1456074443980800013,2,'escrow',-100,'settlement',1767225783,1456074878091264000,NULL,NULL);
INSERT INTO "entries" VALUES(28,1456074443980800013,2,'house',-100,'settlement',1767225783,1456074878091264000,NULL,NULL);
INSERT INTO "entries" VALUES(29,1456074443980800013,1,'wallet',-5,'tip',1767225804,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(30,1456074443980800013,1,'house',5,'tip',1767225804,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(31,1456074443980800013,1,'wallet',-250,'gift',1767225804,NULL,2,NULL);
INSERT INTO "entries" VALUES(32,1456074443980800013,1,'house',250,'gift',1767225804,NULL,2,NULL);
INSERT INTO "entries" VALUES(33,1456074443980800013,2,'wallet',250,'gift',1767225804,NULL,2,NULL);
INSERT INTO "entries" VALUES(34,1456074443980800013,2,'house',-250,'gift',1767225804,NULL,2,NULL);
INSERT INTO "entries" VALUES(35,1456074443980800013,3,'wallet',100000,'start',1767225804,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(36,1456074443980800013,3,'house',-100000,'start',1767225804,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(37,1456074443980800013,3,'wallet',1000,'give',1767225804,NULL,1,'a prize');
INSERT INTO "entries" VALUES(38,1456074443980800013,3,'house',-1000,'give',1767225804,NULL,1,'a prize');
INSERT INTO "entries" VALUES(39,1456074443980800013,4,'wallet',777,'import',1767225805,NULL,1,NULL);
INSERT INTO "entries" VALUES(40,1456074443980800013,4,'house',-777,'import',1767225805,NULL,1,NULL);
INSERT INTO "entries" VALUES(41,1456074443980800013,5,'wallet',100000,'start',1767225805,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(42,1456074443980800013,5,'house',-100000,'start',1767225805,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(43,1456074443980800013,5,'wallet',5000,'daily',1767225805,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(44,1456074443980800013,5,'house',-5000,'daily',1767225805,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(45,1456074443980800013,5,'wallet',-105000,'erasure',1767225806,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(46,1456074443980800013,5,'house',105000,'erasure',1767225806,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(47,1456074443980800013,1,'wallet',-100,'bet',1767225807,1456075312621158400,NULL,NULL);
INSERT INTO "entries" VALUES(48,1456074443980800013,1,'escrow',100,'bet',1767225807,1456075312621158400,NULL,NULL);
INSERT INTO "entries" VALUES(49,1456074443980800013,2,'wallet',-100,'bet',1767225807,1456075312621158400,NULL,NULL);
INSERT INTO "entries" VALUES(50,1456074443980800013,2,'escrow',100,'bet',1767225807,1456075312621158400,NULL,NULL);
INSERT INTO "entries" VALUES(51,1456074443980800013,1,'wallet',-50,'raise',1767225807,1456075312621158400,NULL,NULL);
INSERT INTO "entries" VALUES(52,1456074443980800013,1,'escrow',50,'raise',1767225807,1456075312621158400,NULL,NULL);
INSERT INTO "entries" VALUES(53,1456074443980800013,1,'wallet',-100,'bet',1767225808,1456075316815462400,NULL,NULL);
INSERT INTO "entries" VALUES(54,1456074443980800013,1,'escrow',100,'bet',1767225808,1456075316815462400,NULL,NULL);
INSERT INTO "entries" VALUES(55,1456074443980800013,2,'wallet',-100,'bet',1767225808,1456075316815462400,NULL,NULL);
INSERT INTO "entries" VALUES(56,1456074443980800013,2,'escrow',100,'bet',1767225808,1456075316815462400,NULL,NULL);
INSERT INTO "entries" VALUES(57,1456074443980800013,1,'wallet',-100,'raise',1767225808,1456075316815462400,NULL,NULL);
INSERT INTO "entries" VALUES(58,1456074443980800013,1,'escrow',100,'raise',1767225808,1456075316815462400,NULL,NULL);
INSERT INTO "entries" VALUES(59,1456074443980800013,2,'wallet',-100,'bet',1767225809,1456075316815462400,NULL,NULL);
INSERT INTO "entries" VALUES(60,1456074443980800013,2,'escrow',100,'bet',1767225809,1456075316815462400,NULL,NULL);
INSERT INTO "entries" VALUES(61,1456074443980800013,1,'wallet',-100,'bet',1767225809,1456075321848627200,NULL,NULL);
INSERT INTO "entries" VALUES(62,1456074443980800013,1,'escrow',100,'bet',1767225809,1456075321848627200,NULL,NULL);
INSERT INTO "entries" VALUES(63,1456074443980800013,2,'wallet',-100,'bet',1767225809,1456075321848627200,NULL,NULL);
INSERT INTO "entries" VALUES(64,1456074443980800013,2,'escrow',100,'bet',1767225809,1456075321848627200,NULL,NULL);
INSERT INTO "entries" VALUES(65,1456074443980800013,3,'wallet',-100,'bet',1767225810,1456075326042931200,NULL,NULL);
INSERT INTO "entries" VALUES(66,1456074443980800013,3,'escrow',100,'bet',1767225810,1456075326042931200,NULL,NULL);
INSERT INTO "entries" VALUES(67,1456074443980800013,1,'wallet',-500,'bet',1767225812,1456075335270400000,NULL,NULL);
INSERT INTO "entries" VALUES(68,1456074443980800013,1,'escrow',500,'bet',1767225812,1456075335270400000,NULL,NULL);
INSERT INTO "entries" VALUES(69,1456074443980800013,1,'wallet',-100,'bet',1767225812,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(70,1456074443980800013,1,'escrow',100,'bet',1767225812,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(71,1456074443980800013,2,'wallet',-100,'bet',1767225813,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(72,1456074443980800013,2,'escrow',100,'bet',1767225813,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(73,1456074443980800013,1,'wallet',-100,'bet',1767225813,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(74,1456074443980800013,1,'escrow',100,'bet',1767225813,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(75,1456074443980800013,2,'wallet',-100,'bet',1767225813,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(76,1456074443980800013,2,'escrow',100,'bet',1767225813,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(77,1456074443980800013,1,'wallet',200,'settlement',1767225814,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(78,1456074443980800013,1,'escrow',-100,'settlement',1767225814,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(79,1456074443980800013,1,'house',-100,'settlement',1767225814,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(80,1456074443980800013,2,'escrow',-100,'settlement',1767225814,1456075336109260800,NULL,NULL);
INSERT INTO "entries" VALUES(81,1456074443980800013,2,'house',100,'settlement',1767225814,1456075336109260800,NULL,NULL);
CREATE TABLE imports (
	import_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	hash TEXT NOT NULL, 
	name TEXT, 
	balance BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (import_id, user_id)
)
 WITHOUT ROWID

;
CREATE TABLE interactions (
	id BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "interactions" VALUES(1456074452788838400,1767225602);
INSERT INTO "interactions" VALUES(1456074453627699200,1767225602);
INSERT INTO "interactions" VALUES(1456074454466560000,1767225602);
INSERT INTO "interactions" VALUES(1456074874735820800,1767225702);
INSERT INTO "interactions" VALUES(1456074875574681600,1767225702);
INSERT INTO "interactions" VALUES(1456074877252403200,1767225703);
INSERT INTO "interactions" VALUES(1456074878091264000,1767225703);
INSERT INTO "interactions" VALUES(1456074878930124800,1767225703);
INSERT INTO "interactions" VALUES(1456074879768985600,1767225703);
INSERT INTO "interactions" VALUES(1456075300038246400,1767225804);
INSERT INTO "interactions" VALUES(1456075300877107200,1767225804);
INSERT INTO "interactions" VALUES(1456075301715968000,1767225804);
INSERT INTO "interactions" VALUES(1456075302554828800,1767225804);
INSERT INTO "interactions" VALUES(1456075304232550400,1767225805);
INSERT INTO "interactions" VALUES(1456075305071411200,1767225805);
INSERT INTO "interactions" VALUES(1456075306749132800,1767225805);
INSERT INTO "interactions" VALUES(1456075308426854400,1767225806);
INSERT INTO "interactions" VALUES(1456075309265715200,1767225806);
INSERT INTO "interactions" VALUES(1456075310104576000,1767225806);
INSERT INTO "interactions" VALUES(1456075310943436800,1767225806);
INSERT INTO "interactions" VALUES(1456075311782297600,1767225806);
INSERT INTO "interactions" VALUES(1456075312621158400,1767225807);
INSERT INTO "interactions" VALUES(1456075313460019200,1767225807);
INSERT INTO "interactions" VALUES(1456075314298880000,1767225807);
INSERT INTO "interactions" VALUES(1456075315137740800,1767225807);
INSERT INTO "interactions" VALUES(1456075315976601600,1767225807);
INSERT INTO "interactions" VALUES(1456075316815462400,1767225808);
INSERT INTO "interactions" VALUES(1456075317654323200,1767225808);
INSERT INTO "interactions" VALUES(1456075318493184000,1767225808);
INSERT INTO "interactions" VALUES(1456075319332044800,1767225808);
INSERT INTO "interactions" VALUES(1456075320170905600,1767225808);
INSERT INTO "interactions" VALUES(1456075321009766400,1767225809);
INSERT INTO "interactions" VALUES(1456075321848627200,1767225809);
INSERT INTO "interactions" VALUES(1456075322687488000,1767225809);
INSERT INTO "interactions" VALUES(1456075323526348800,1767225809);
INSERT INTO "interactions" VALUES(1456075324365209600,1767225809);
INSERT INTO "interactions" VALUES(1456075325204070400,1767225810);
INSERT INTO "interactions" VALUES(1456075326042931200,1767225810);
INSERT INTO "interactions" VALUES(1456075326881792000,1767225810);
INSERT INTO "interactions" VALUES(1456075327720652800,1767225810);
INSERT INTO "interactions" VALUES(1456075328559513600,1767225810);
INSERT INTO "interactions" VALUES(1456075329398374400,1767225811);
INSERT INTO "interactions" VALUES(1456075330237235200,1767225811);
INSERT INTO "interactions" VALUES(1456075331076096000,1767225811);
INSERT INTO "interactions" VALUES(1456075331914956800,1767225811);
INSERT INTO "interactions" VALUES(1456075332753817600,1767225811);
INSERT INTO "interactions" VALUES(1456075333592678400,1767225812);
INSERT INTO "interactions" VALUES(1456075334431539200,1767225812);
INSERT INTO "interactions" VALUES(1456075335270400000,1767225812);
INSERT INTO "interactions" VALUES(1456075336109260800,1767225812);
INSERT INTO "interactions" VALUES(1456075336948121600,1767225812);
INSERT INTO "interactions" VALUES(1456075337786982400,1767225813);
INSERT INTO "interactions" VALUES(1456075338625843200,1767225813);
INSERT INTO "interactions" VALUES(1456075339464704000,1767225813);
INSERT INTO "interactions" VALUES(1456075340303564800,1767225813);
INSERT INTO "interactions" VALUES(1456075341142425600,1767225813);
INSERT INTO "interactions" VALUES(1456075341981286400,1767225814);
CREATE TABLE notes (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "notes" VALUES('commands','f017252dd5e236b78ff60a0ad96181aa2fca9c24eec973f9754b09ceed97d16d');
INSERT INTO "notes" VALUES('tombstone_key','0454d29b31d4026cceedc73d3b7721251989ce010b19e1f5277fcf98f6d6a5de');
CREATE TABLE overwrites (
	account_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	balance BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	actor_id BIGINT, 
	note TEXT, 
	archive_season BIGINT, 
	PRIMARY KEY (account_id)
)
 WITHOUT ROWID

;
INSERT INTO "overwrites" VALUES(3,1456074443980800013,4242,'set',1,'waits for the hand',NULL);
CREATE TABLE plays (
	id INTEGER NOT NULL, 
	account_id BIGINT NOT NULL, 
	table_id BIGINT NOT NULL, 
	round_number BIGINT NOT NULL, 
	box BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "plays" VALUES(1,1,1456074452788838400,1,0);
INSERT INTO "plays" VALUES(2,2,1456074452788838400,1,1);
INSERT INTO "plays" VALUES(3,1,1456074878091264000,1,0);
INSERT INTO "plays" VALUES(4,2,1456074878091264000,1,1);
INSERT INTO "plays" VALUES(5,1,1456075336109260800,1,0);
INSERT INTO "plays" VALUES(6,2,1456075336109260800,1,1);
CREATE TABLE rounds (
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	shoe_number BIGINT NOT NULL, 
	at BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (table_id, number)
);
INSERT INTO "rounds" VALUES(1456074452788838400,1,1,1767225652,'{"number":1,"pace":"turns","cards":"AD 2C TS KS 7C 9C","bets":[100,100],"moves":[[1,"stand"]],"nets":[150,-100]}');
INSERT INTO "rounds" VALUES(1456074878091264000,1,1,1767225783,'{"number":1,"pace":"turns","cards":"3H 8D 6C 2C QD 3S 8S","bets":[100,100],"moves":[[0,"stand"],[1,"stand"]],"nets":[-100,100]}');
INSERT INTO "rounds" VALUES(1456075336109260800,1,1,1767225814,'{"number":1,"pace":"turns","cards":"TS 9S TD TH 8S 8D","bets":[100,100],"moves":[[0,"stand"],[1,"stand"]],"nets":[100,-100]}');
CREATE TABLE servers (
	guild_id BIGINT NOT NULL, 
	house TEXT, 
	season BIGINT DEFAULT '1' NOT NULL, 
	season_began BIGINT DEFAULT '0' NOT NULL, 
	removed_at BIGINT, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(1456074443980800013,'{"starting_chips":100000,"daily":5000,"min_bet":100,"max_bet":50000,"transfers":true,"transfer_cap":50000,"turn_seconds":30,"channels":[],"hints":true,"nudges":true,"language":null,"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1}}',2,1767225703,NULL);
CREATE TABLE shoes (
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	commitment TEXT NOT NULL, 
	salt TEXT NOT NULL, 
	rules TEXT NOT NULL, 
	secret TEXT, 
	retired_at BIGINT, 
	PRIMARY KEY (table_id, number)
);
INSERT INTO "shoes" VALUES(1456074452788838400,1,1456074443980800013,1456074443980800016,'cd64c586e9885c72883f09f3123a293db6dc9da1b57fad6bd81a9ddbf0c20aad','1456074453627699200,1456074454466560000','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"none","double_after_split":false,"max_split_hands":1,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":false,"face_down":false,"penetration":0,"min_players":2}','f437563679ac3bf4a35fbf3de359d8d9f6fca93189804176c69e858c47bc297e',1767225652);
INSERT INTO "shoes" VALUES(1456074878091264000,1,1456074443980800013,1456074443980800016,'8e86cede3050d1919847fd035cdbe0fc79eed92d97698bd2f77932c7d20483cb','1456074878930124800,1456074879768985600','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"none","double_after_split":false,"max_split_hands":1,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","insurance":false,"face_down":false,"penetration":0,"min_players":2}','915d7d747e92f6f8a86ddd6dfe055baea5db09044fc36a567a6413715909d37c',1767225783);
INSERT INTO "shoes" VALUES(1456075312621158400,1,1456074443980800013,1456075311782297601,'aa055fd96638751839ec03c5b137aa4bf5f4f31b12a2bb127d6786dff1ff8a63','1456075313460019200,1456075314298880000','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1}',NULL,NULL);
INSERT INTO "shoes" VALUES(1456075316815462400,1,1456074443980800013,1456075315976601601,'f8d1113137542cb27f29b5e142e78496c2d1ba491b09b7aea1d961ea5df9ddff','1456075317654323200,1456075318493184000','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1}',NULL,NULL);
INSERT INTO "shoes" VALUES(1456075321848627200,1,1456074443980800013,1456075321009766401,'d00b4fc7701b20a18abfc1ea0e35d7821e7501945c2b38fd04d8b2de425a4e20','1456075322687488000,1456075323526348800','{"decks":2,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":true,"penetration":50,"min_players":1}',NULL,NULL);
INSERT INTO "shoes" VALUES(1456075326042931200,1,1456074443980800013,1456075325204070401,'5c863948c57d74e98b5cea0801e7239ae6ff95551c20c11337c14a596c5c0caf','1456075326881792000','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1}',NULL,NULL);
INSERT INTO "shoes" VALUES(1456075330237235200,1,1456074443980800013,1456075329398374402,'f77ebaa26bfc83a98f0cb0e3bcf5b730d88ba9698059b039387b5202e935b674','1456075333592678400,1456075334431539200','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1}',NULL,NULL);
INSERT INTO "shoes" VALUES(1456075336109260800,1,1456074443980800013,1456075335270400002,'90e765e7ed3483979093ee9a088a73d451e57675a52f7129e6e4a0cc3be5629a','1456075336948121600,1456075337786982400','{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1}',NULL,NULL);
CREATE TABLE stakes (
	table_id BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	amount BIGINT NOT NULL, 
	PRIMARY KEY (table_id, account_id)
)
 WITHOUT ROWID

;
INSERT INTO "stakes" VALUES(1456075312621158400,1,150);
INSERT INTO "stakes" VALUES(1456075312621158400,2,100);
INSERT INTO "stakes" VALUES(1456075316815462400,1,200);
INSERT INTO "stakes" VALUES(1456075316815462400,2,200);
INSERT INTO "stakes" VALUES(1456075321848627200,1,100);
INSERT INTO "stakes" VALUES(1456075321848627200,2,100);
INSERT INTO "stakes" VALUES(1456075326042931200,3,100);
INSERT INTO "stakes" VALUES(1456075335270400000,1,500);
INSERT INTO "stakes" VALUES(1456075336109260800,1,100);
INSERT INTO "stakes" VALUES(1456075336109260800,2,100);
CREATE TABLE standings (
	guild_id BIGINT NOT NULL, 
	season BIGINT NOT NULL, 
	account_id BIGINT NOT NULL, 
	balance BIGINT NOT NULL, 
	PRIMARY KEY (guild_id, season, account_id)
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES(1456074443980800013,1,1,100145);
INSERT INTO "standings" VALUES(1456074443980800013,1,2,99900);
CREATE TABLE tables (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	locale TEXT NOT NULL, 
	version BIGINT NOT NULL, 
	closed BOOLEAN NOT NULL, 
	message_id BIGINT, 
	nudge_id BIGINT, 
	snapshot TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES(1456075309265715200,1456074443980800013,1456075308426854401,'en-US',1,0,1456075309265715201,NULL,'{"format":1,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"min_bet":100,"max_bet":50000,"turn_seconds":30,"pace":"turns","guests":[1456074443980800017,1456074443980800018]},"opener":1456074443980800017,"next_secret":"4d118c64dd863c5195b48255c6e3bafb5f67c2aee7bc3ad6c0acbacc67e6d918","clock":{"waits_for":"idle","ends":1767226406.3},"quiet_since":1767225806.3,"seats":[],"round_number":0,"shoe_number":0,"round":null,"players":[],"gone":[],"recap":null,"night":null,"closing":false,"ending":null}}');
INSERT INTO "tables" VALUES(1456075310104576000,1456074443980800013,1456075309265715202,'en-US',3,0,1456075310104576001,NULL,'{"format":1,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"min_bet":500,"max_bet":1000000000,"turn_seconds":30,"pace":"turns","guests":[]},"opener":1456074443980800017,"next_secret":"7f4d060d9e9a3a2341f27a68a01962c1473ab91b91bd4022d6b4ec0d8c185391","clock":{"waits_for":"idle","ends":1767226406.5},"quiet_since":1767225806.5,"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bet":0,"ticket":1456075310943436800,"last_bet":0,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":10000},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bet":0,"ticket":1456075311782297600,"last_bet":0,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":10000}],"round_number":0,"shoe_number":0,"round":null,"players":[],"gone":[],"recap":null,"night":{"rounds":1,"chips":10000,"started":false,"out":[]},"closing":false,"ending":null}}');
INSERT INTO "tables" VALUES(1456075312621158400,1456074443980800013,1456075311782297601,'en-US',5,0,1456075312621158401,NULL,'{"format":1,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":[]},"opener":1456074443980800017,"next_secret":"791fbe41047e9813af32c6c80d565cf581ed7b7c717d147f4c208e63587e237f","clock":{"waits_for":"decision","ends":1767226107.7},"quiet_since":1767225807.1,"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bet":0,"ticket":1456075313460019200,"last_bet":100,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bet":0,"ticket":1456075314298880000,"last_bet":100,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":0}],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"pace":"turns","shoe":{"decks":8,"secret":"d283e042949195dcd089e7f3b76fcc1fcce583d4943bef37fb43cfe0f81ae070","salt":"1456075313460019200,1456075314298880000","position":6,"refills":0,"refill":[]},"stage":"insurance","boxes":[{"bet":100,"hands":[{"cards":["TS","9H"],"stake":100,"split":false,"ended_by":null}],"insurance":50},{"bet":100,"hands":[{"cards":["9S","8S"],"stake":100,"split":false,"ended_by":null}],"insurance":null}],"dealer":["AD","7D"],"drawn":["TS","9S","AD","9H","8S","7D"],"moves":[[0,"insure"]]},"players":[{"member":1456074443980800017,"account":1,"name":"ann"},{"member":1456074443980800018,"account":2,"name":"bob"}],"gone":[],"recap":null,"night":null,"closing":false,"ending":null}}');
INSERT INTO "tables" VALUES(1456075316815462400,1456074443980800013,1456075315976601601,'en-US',6,0,1456075316815462401,NULL,'{"format":1,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":[]},"opener":1456074443980800017,"next_secret":"cd859f051e4217b1650abea100938c81cd71780119bf77a079f98ba905f728b2","clock":{"waits_for":"decision","ends":1767226108.9},"quiet_since":1767225808.1,"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bet":0,"ticket":1456075317654323200,"last_bet":100,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bet":100,"ticket":1456075321009766400,"last_bet":100,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":0}],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"pace":"turns","shoe":{"decks":8,"secret":"fc91df31b74fbab3406554099655f41c0f599e37173b02eb5a0e596063815ed4","salt":"1456075317654323200,1456075318493184000","position":7,"refills":0,"refill":[]},"stage":"playing","boxes":[{"bet":100,"hands":[{"cards":["8S","3S"],"stake":100,"split":true,"ended_by":null},{"cards":["8H"],"stake":100,"split":true,"ended_by":null}],"insurance":0},{"bet":100,"hands":[{"cards":["9S","TS"],"stake":100,"split":false,"ended_by":null}],"insurance":0}],"dealer":["6D","TD"],"drawn":["8S","9S","6D","8H","TS","TD","3S"],"moves":[[0,"split"]]},"players":[{"member":1456074443980800017,"account":1,"name":"ann"},{"member":1456074443980800018,"account":2,"name":"bob"}],"gone":[],"recap":null,"night":null,"closing":false,"ending":null}}');
INSERT INTO "tables" VALUES(1456075321848627200,1456074443980800013,1456075321009766401,'en-US',5,0,1456075321848627201,NULL,'{"format":1,"table":{"terms":{"rules":{"decks":2,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":true,"penetration":50,"min_players":1},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"together","guests":[]},"opener":1456074443980800017,"next_secret":"7c0bba87fd998092fe508717f30e782d1b9807ef8d707cd2e7f9a598f1a6e866","clock":{"waits_for":"decision","ends":1767226109.9},"quiet_since":1767225809.3,"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bet":0,"ticket":1456075322687488000,"last_bet":100,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bet":0,"ticket":1456075323526348800,"last_bet":100,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":0}],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":2,"hit_soft_17":true,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":true,"penetration":50,"min_players":1},"pace":"together","shoe":{"decks":2,"secret":"ed624ebac0d77a741b313bb8c7f3af60a5b86d9ed9995531c1dae56dd245b824","salt":"1456075322687488000,1456075323526348800","position":6,"refills":0,"refill":[]},"stage":"playing","boxes":[{"bet":100,"hands":[{"cards":["TS","8H"],"stake":100,"split":false,"ended_by":null}],"insurance":0},{"bet":100,"hands":[{"cards":["9S","TH"],"stake":100,"split":false,"ended_by":"stand"}],"insurance":0}],"dealer":["6D","TD"],"drawn":["TS","9S","6D","8H","TH","TD"],"moves":[[1,"stand"]]},"players":[{"member":1456074443980800017,"account":1,"name":"ann"},{"member":1456074443980800018,"account":2,"name":"bob"}],"gone":[],"recap":null,"night":null,"closing":false,"ending":null}}');
INSERT INTO "tables" VALUES(1456075326042931200,1456074443980800013,1456075325204070401,'en-US',4,0,1456075326042931201,NULL,'{"format":1,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"min_bet":100,"max_bet":50000,"turn_seconds":300,"pace":"turns","guests":[]},"opener":1456074443980800019,"next_secret":"0f7872f571cccc2fd69315d68516e07f364d132b8a27cf03383cbe9d1d72e3e1","clock":{"waits_for":"decision","ends":1767226110.7},"quiet_since":1767225810.3,"seats":[{"player":{"member":1456074443980800019,"account":3,"name":"cy"},"bet":0,"ticket":1456075326881792000,"last_bet":100,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":0}],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"pace":"turns","shoe":{"decks":8,"secret":"c7577e2f837207ab02ed6b524a2580b86f67c5b64a4b1306caaa996afb0158f7","salt":"1456075326881792000","position":4,"refills":0,"refill":[]},"stage":"playing","boxes":[{"bet":100,"hands":[{"cards":["TS","9S"],"stake":100,"split":false,"ended_by":null}],"insurance":0}],"dealer":["TD","7D"],"drawn":["TS","TD","9S","7D"],"moves":[]},"players":[{"member":1456074443980800019,"account":3,"name":"cy"}],"gone":[],"recap":null,"night":null,"closing":true,"ending":null}}');
INSERT INTO "tables" VALUES(1456075330237235200,1456074443980800013,1456075329398374402,'en-US',6,0,1456075330237235201,NULL,'{"format":1,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"min_bet":500,"max_bet":1000000000,"turn_seconds":30,"pace":"turns","guests":[]},"opener":1456074443980800017,"next_secret":"60184099634306212c29a8c4222c6faa200bc7306ea5f2a2953200db5e365bf9","clock":{"waits_for":"decision","ends":1767225842.3},"quiet_since":1767225811.3,"seats":[{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bet":0,"ticket":1456075334431539200,"last_bet":500,"brought_deal_at":1767225812.3,"missed_rounds":0,"timeouts":0,"stack":9500},{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bet":0,"ticket":1456075333592678400,"last_bet":500,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":9500}],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"pace":"turns","shoe":{"decks":8,"secret":"852eadeca7b3a5712dc7df8acf602148290459dd0c381637b46e7526c0b5b6db","salt":"1456075333592678400,1456075334431539200","position":6,"refills":0,"refill":[]},"stage":"playing","boxes":[{"bet":500,"hands":[{"cards":["TS","8H"],"stake":500,"split":false,"ended_by":null}],"insurance":0},{"bet":500,"hands":[{"cards":["9S","TH"],"stake":500,"split":false,"ended_by":null}],"insurance":0}],"dealer":["6D","TD"],"drawn":["TS","9S","6D","8H","TH","TD"],"moves":[]},"players":[{"member":1456074443980800017,"account":1,"name":"ann"},{"member":1456074443980800018,"account":2,"name":"bob"}],"gone":[],"recap":null,"night":{"rounds":2,"chips":10000,"started":true,"out":[]},"closing":false,"ending":null}}');
INSERT INTO "tables" VALUES(1456075335270400000,1456074443980800013,1456075334431539201,'en-US',1,0,1456075335270400001,NULL,'{"format":1,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"min_bet":100,"max_bet":50000,"turn_seconds":30,"pace":"turns","guests":[]},"opener":1456074443980800017,"next_secret":"d74f3a5400b80851f1cdf5b6b04c366e17377212b291135f00c528ebdeca5fd8","clock":{"waits_for":"bets","ends":1767225832.5},"quiet_since":1767225812.5,"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"Ace"},"bet":500,"ticket":1456075335270400000,"last_bet":0,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":0}],"round_number":0,"shoe_number":0,"round":null,"players":[],"gone":[],"recap":null,"night":null,"closing":false,"ending":null}}');
INSERT INTO "tables" VALUES(1456075336109260800,1456074443980800013,1456075335270400002,'en-US',8,0,1456075336109260801,NULL,'{"format":1,"table":{"terms":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"min_bet":100,"max_bet":50000,"turn_seconds":30,"pace":"turns","guests":[]},"opener":1456074443980800017,"next_secret":"60776f0d2271405d5a614b094e87bf61f2afd5181c660af92ddcaab38cde4014","clock":{"waits_for":"result","ends":1767225818.1},"quiet_since":1767225814.1,"seats":[{"player":{"member":1456074443980800017,"account":1,"name":"ann"},"bet":100,"ticket":1456075339464704000,"last_bet":100,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":0},{"player":{"member":1456074443980800018,"account":2,"name":"bob"},"bet":100,"ticket":1456075340303564800,"last_bet":100,"brought_deal_at":0,"missed_rounds":0,"timeouts":0,"stack":0}],"round_number":1,"shoe_number":1,"round":{"rules":{"decks":8,"hit_soft_17":false,"blackjack_pays":"3:2","double_on":"any","double_after_split":true,"max_split_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","hole_card":"peek","insurance":true,"face_down":false,"penetration":75,"min_players":1},"pace":"turns","shoe":{"decks":8,"secret":"90458d1e7af725ac1766a2aa6d4ecb6d9316b2ca77191214f90546dba59e9a8e","salt":"1456075336948121600,1456075337786982400","position":6,"refills":0,"refill":[]},"stage":"over","boxes":[{"bet":100,"hands":[{"cards":["TS","TH"],"stake":100,"split":false,"ended_by":"stand"}],"insurance":0},{"bet":100,"hands":[{"cards":["9S","8S"],"stake":100,"split":false,"ended_by":"stand"}],"insurance":0}],"dealer":["TD","8D"],"drawn":["TS","9S","TD","TH","8S","8D"],"moves":[[0,"stand"],[1,"stand"]]},"players":[{"member":1456074443980800017,"account":1,"name":"ann"},{"member":1456074443980800018,"account":2,"name":"bob"}],"gone":[],"recap":{"dealer_total":18,"nets":[[{"member":1456074443980800017,"account":1,"name":"ann"},100],[{"member":1456074443980800018,"account":2,"name":"bob"},-100]]},"night":null,"closing":false,"ending":null}}');
CREATE TABLE tallies (
	guild_id BIGINT NOT NULL, 
	period TEXT NOT NULL, 
	account_id BIGINT NOT NULL, 
	hands BIGINT NOT NULL, 
	wins BIGINT NOT NULL, 
	pushes BIGINT NOT NULL, 
	losses BIGINT NOT NULL, 
	naturals BIGINT NOT NULL, 
	net BIGINT NOT NULL, 
	nights BIGINT NOT NULL, 
	biggest_win BIGINT NOT NULL, 
	streak BIGINT NOT NULL, 
	best_streak BIGINT NOT NULL, 
	worst_streak BIGINT NOT NULL, 
	win_rate DOUBLE, 
	PRIMARY KEY (guild_id, period, account_id)
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES(1456074443980800013,'all',1,3,2,0,1,1,150,0,150,1,1,1,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'all',2,3,1,0,2,0,-100,0,100,-1,1,1,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'season',1,2,1,0,1,0,0,0,100,1,1,1,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'season',2,2,1,0,1,0,0,0,100,-1,1,1,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'season1',1,1,1,0,0,1,150,0,150,1,1,0,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'season1',2,1,0,0,1,0,-100,0,0,-1,0,1,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'week2922',1,3,2,0,1,1,150,0,150,1,1,1,NULL);
INSERT INTO "tallies" VALUES(1456074443980800013,'week2922',2,3,1,0,2,0,-100,0,100,-1,1,1,NULL);
CREATE TABLE tombstones (
	guild_id BIGINT NOT NULL, 
	hash TEXT NOT NULL, 
	erased_at BIGINT NOT NULL, 
	daily_day BIGINT NOT NULL, 
	break_until BIGINT NOT NULL, 
	PRIMARY KEY (guild_id, hash)
)
 WITHOUT ROWID

;
INSERT INTO "tombstones" VALUES(1456074443980800013,'9b2d02595ba9e30c80e819a545a84e98fb97b78e975fc1af4ab41753f3591b48',1767225806,20454,1798761805);
CREATE INDEX accounts_by_balance ON accounts (guild_id, balance DESC, id, user_id);
CREATE UNIQUE INDEX accounts_by_member ON accounts (guild_id, user_id);
CREATE UNIQUE INDEX actors_by_member ON actors (guild_id, user_id);
CREATE INDEX entries_away_from_tables ON entries (guild_id, id) WHERE table_id IS NULL;
CREATE INDEX entries_by_account ON entries (account_id, id);
CREATE INDEX plays_by_account ON plays (account_id, id);
CREATE INDEX shoes_by_channel ON shoes (guild_id, channel_id, retired_at);
CREATE INDEX shoes_by_commitment ON shoes (commitment);
CREATE INDEX stakes_by_account ON stakes (account_id);
CREATE INDEX standings_by_balance ON standings (guild_id, season, balance DESC, account_id);
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel_id) WHERE NOT closed;
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX tallies_by_net ON tallies (guild_id, period, net DESC, account_id, hands);
CREATE INDEX tallies_by_win_rate ON tallies (guild_id, period, win_rate DESC, account_id);
CREATE INDEX tallies_by_biggest_win ON tallies (guild_id, period, biggest_win DESC, account_id);
CREATE INDEX tallies_by_naturals ON tallies (guild_id, period, naturals DESC, account_id);
CREATE INDEX tallies_by_nights ON tallies (guild_id, period, nights DESC, account_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',5);
INSERT INTO "sqlite_sequence" VALUES('actors',5);
COMMIT;
