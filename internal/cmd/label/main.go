// Label has the large model label the unlabelled text of the data folder, for the built-in models to learn
// from. Run it again after an interruption, or with more words, and it goes on.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"

	"limeric/internal/app/modelcache"
	"limeric/internal/train/corpus"
	"limeric/internal/train/distil"
)

// shardSize is about 50,000 words.
const shardSize = 100

func main() {
	data := flag.String("data", os.Getenv("LIMERIC_DATA"), "`folder` of the corpora")
	folder := flag.String("o", "build/labels", "`folder` to write")
	words := flag.Int("words", 3_000_000, "stop after this `number` of words")
	flag.Parse()
	log.SetFlags(log.Ltime)
	if *data == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := label(ctx, corpus.Folder(*data), distil.Folder(*folder), *words)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func label(ctx context.Context, data corpus.Folder, folder distil.Folder, words int) error {
	large, err := modelcache.Open()
	if err != nil {
		return err
	}
	texts, err := data.Unlabelled()
	if err != nil {
		return err
	}
	report := func(shards, words int) { log.Printf("shard %d: %d words", shards, words) }
	return distil.Teacher{Model: large, ShardSize: shardSize, Report: report}.Label(ctx, folder, texts, words)
}
