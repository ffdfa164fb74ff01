CREATE TABLE `cases` (
	`id` integer PRIMARY KEY NOT NULL,
	`repo` text NOT NULL,
	`session` text NOT NULL,
	`subject` text NOT NULL,
	`fingerprint` text NOT NULL,
	`trusted` integer NOT NULL,
	`reception` text NOT NULL,
	`embedder` text,
	`embedding` blob,
	`created_at` integer NOT NULL,
	`excerpt` text NOT NULL,
	`diagnosis` text NOT NULL,
	`candidate` text NOT NULL,
	`proof` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `cases_by_fingerprint` ON `cases` (`repo`,`fingerprint`);--> statement-breakpoint
CREATE INDEX `cases_by_subject` ON `cases` (`repo`,`subject`);--> statement-breakpoint
CREATE INDEX `cases_by_session` ON `cases` (`session`);--> statement-breakpoint
CREATE TABLE `daily_spend` (
	`day` text NOT NULL,
	`repo` text NOT NULL,
	`spent` text NOT NULL,
	PRIMARY KEY(`day`, `repo`)
);
--> statement-breakpoint
CREATE TABLE `events` (
	`id` integer PRIMARY KEY NOT NULL,
	`delivery` text,
	`identity` text,
	`repo` text NOT NULL,
	`happening` text,
	`subject` text,
	`status` text NOT NULL,
	`lease` integer DEFAULT 0 NOT NULL,
	`faults` integer DEFAULT 0 NOT NULL,
	`crashes` integer DEFAULT 0 NOT NULL,
	`not_before` integer DEFAULT 0 NOT NULL,
	`note` text,
	`received_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `events_delivery_unique` ON `events` (`delivery`);--> statement-breakpoint
CREATE UNIQUE INDEX `events_identity_unique` ON `events` (`identity`);--> statement-breakpoint
CREATE INDEX `events_by_lane` ON `events` (`status`,`repo`,`subject`);--> statement-breakpoint
CREATE TABLE `flakes` (
	`repo` text NOT NULL,
	`test` text NOT NULL,
	`commit` text NOT NULL,
	`seen_at` integer NOT NULL,
	PRIMARY KEY(`repo`, `test`, `commit`)
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`repo` text NOT NULL,
	`subject` text NOT NULL,
	`branch` text NOT NULL,
	`thread` text NOT NULL,
	`bot_pull` integer,
	`state` text NOT NULL,
	`outcome` text,
	`rule` text,
	`reason` text,
	`wake_at` integer,
	`spent` text NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	`work` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sessions_by_subject` ON `sessions` (`repo`,`subject`);--> statement-breakpoint
CREATE INDEX `sessions_by_state` ON `sessions` (`state`,`repo`);--> statement-breakpoint
CREATE INDEX `sessions_by_rule` ON `sessions` (`repo`,`rule`,`updated_at`);--> statement-breakpoint
CREATE INDEX `sessions_by_bot_pull` ON `sessions` (`repo`,`bot_pull`);--> statement-breakpoint
CREATE INDEX `sessions_by_thread` ON `sessions` (`repo`,`thread`);--> statement-breakpoint
CREATE INDEX `sessions_by_wake` ON `sessions` (`wake_at`);--> statement-breakpoint
CREATE INDEX `sessions_by_update` ON `sessions` (`updated_at`);--> statement-breakpoint
CREATE TABLE `watched` (
	`repo` text PRIMARY KEY NOT NULL,
	`since` integer NOT NULL
);
