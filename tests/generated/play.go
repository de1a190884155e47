// A game against a bot, through the client that openapi-generator makes: play URL
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"slices"

	"muggins"
)

func accepted[T any](answer T, _ *http.Response, err error) T {
	if err != nil {
		log.Fatalf("Refused: %v", err)
	}
	return answer
}

func move(moves *muggins.MovesAPIService, seat context.Context, game muggins.View) *muggins.Update {
	you := game.GetYou()
	switch {
	case slices.Contains(you.Actions, "discard"):
		body := muggins.DiscardRequest{Cards: you.Hand[:you.DiscardCount], Seen: &game.Seq}
		return accepted(moves.DiscardCards(seat, game.Id).DiscardRequest(body).Execute())
	case slices.Contains(you.Actions, "play"):
		body := muggins.PlayRequest{Card: you.Playable[0], Seen: &game.Seq}
		return accepted(moves.PlayCard(seat, game.Id).PlayRequest(body).Execute())
	case slices.Contains(you.Actions, "cut"):
		body := muggins.CutRequest{Seen: &game.Seq}
		return accepted(moves.CutDeck(seat, game.Id).CutRequest(body).Execute())
	}
	body := muggins.MoveRequest{Seen: &game.Seq}
	return accepted(moves.SayGo(seat, game.Id).MoveRequest(body).Execute())
}

func main() {
	settings := muggins.NewConfiguration()
	settings.Servers = muggins.ServerConfigurations{{URL: os.Args[1]}}
	client := muggins.NewAPIClient(settings)

	guest := context.Background()
	if key := os.Getenv("MUGGINS_API_KEY"); key != "" {
		keys := map[string]muggins.APIKey{"apiKey": {Key: key}}
		guest = context.WithValue(guest, muggins.ContextAPIKeys, keys)
	}
	byHand := muggins.AutoRequest{Cut: muggins.PtrBool(false), Go: muggins.PtrBool(false)}
	request := muggins.CreateGameRequest{
		Rules: &muggins.RulesRequest{Target: muggins.PtrInt32(61)},
		Seats: []muggins.SeatRequest{
			{Name: muggins.PtrString("Ann"), Auto: &byHand},
			{Bot: muggins.PtrString("novice")},
		},
		Clock: &muggins.ClockRequest{Seconds: muggins.PtrInt32(600)},
	}
	created := accepted(client.GamesAPI.CreateGame(guest).CreateGameRequest(request).Execute())
	seat := context.WithValue(guest, muggins.ContextAccessToken, *created.Tokens[0])
	game := created.Game
	for game.Result.Get() == nil {
		game = move(client.MovesAPI, seat, game).Game
	}

	// Given no body, the client sends null.
	_, _, err := client.MovesAPI.SayGo(seat, game.Id).Execute()
	var refusal *muggins.GenericOpenAPIError
	if !errors.As(err, &refusal) {
		log.Fatalf("Not a refusal: %v", err)
	}
	late := refusal.Model().(muggins.Problem)
	result := accepted(client.GamesAPI.GetResult(seat, game.Id).Execute())
	board := accepted(client.GamesAPI.GetBoard(seat, game.Id).Execute())
	fmt.Println(game.Id, result.Scores[0], result.Scores[1], late.Code, board[:4])
	for name := range game.AdditionalProperties {
		fmt.Println("Unknown field:", name)
	}
}
